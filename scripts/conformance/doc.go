// Package conformance holds the simulator to recordings of a real Kafka broker. It consists of
// tests and is no API. docs/fidelity.md has the rules and the results.
package conformance
