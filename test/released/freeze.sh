#!/usr/bin/env bash
# Keeps what a release makes of input/, for released.db.test.ts. Run it once, and never edit what it writes.
# Usage: DATABASE_URL=<an empty database> test/released/freeze.sh <the release's built checkout> <its name>
set -euo pipefail
release=$(realpath "$1")
cd "$(dirname "$0")"
errgraph() { node "$release/dist/cli/main.js" "$@"; }

errgraph import input
errgraph query 'mutation {
  a: addNote(error: "00000000000000a1", text: "Größe prüfen", url: "https://wiki.example.com/a") { problems { message } }
  b: addNote(error: "00000000000000a4", text: "Outlives its error") { problems { message } }
  linkErrors(from: "00000000000000a3", to: "00000000000000a1", link: CAUSES) { problems { message } }
  assignFamily(error: "00000000000000a3", family: "broken-socket") { problems { message } }
  mergeFamilies(from: ["slow-request"], into: "timeout") { problems { message } }
  removeRepo(name: "acme/retired") { problems { message } } }'

errgraph export --to "$2"
errgraph query "$(cat stored.graphql)" >"$2/stored.txt"
sed '/^ *""".*"""$/d; /^ *"""$/,/^ *"""$/d; /^$/d' "$release/schema.graphql" >"$2/schema.graphql" # without descriptions
(cd "$release" && sha256sum drizzle/*.sql) >"$2/migrations.sha256"
pg_dump --data-only --column-inserts "$DATABASE_URL" | grep -vE '^(--|SET |SELECT pg_catalog.set_config|\\|$)' >"$2/rows.sql"
