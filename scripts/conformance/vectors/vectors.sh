#!/usr/bin/env bash
# Builds the vector generator and runs it. Needs a JDK 17 and Maven; --help lists the commands.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
mvn --quiet --batch-mode --file "$here/pom.xml" compile >&2
exec java -cp "$here/target/classes:$(cat "$here/target/classpath.txt")" regroup.vectors.Main "${here%/scripts/*}" "$@"
