/** Written into sw.js by scripts/site. */
declare const RELEASE: { version: string; files: string[]; integrity: Record<string, string> };
