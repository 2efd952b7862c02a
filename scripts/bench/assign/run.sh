#!/usr/bin/env bash
# Times core/assign beside Kafka's Java class and franz-go. Needs Go, a JDK 17 and Maven.
set -euo pipefail
cd "$(dirname "$0")"
exec go run .
