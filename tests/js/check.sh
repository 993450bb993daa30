#!/usr/bin/env bash
# Installs the packed npm package outside the checkout, and tests it there.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export NESTBOX_SOURCE_DIR=$PWD

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp tests/js/*.mjs "$work"
cd "$work"
echo '{"private": true, "type": "module"}' >package.json
npm install --silent --offline --no-audit --no-fund "$NESTBOX_SOURCE_DIR"/build/npm/nestbox-*.tgz
ln -s "$NESTBOX_SOURCE_DIR/node_modules/three" node_modules
node --expose-gc --test --test-reporter=spec ./*.test.mjs

# The declarations must stand without the members that were stripped from them.
ln -s "$NESTBOX_SOURCE_DIR/node_modules/@types" node_modules
printf 'export * as %s from "%s";\n' query nestbox bake nestbox/bake three nestbox/three >user.ts
"$NESTBOX_SOURCE_DIR/node_modules/.bin/tsc" --strict --noEmit --module nodenext --target es2022 user.ts
