#!/usr/bin/env bash
# Installs the add-on in a Blender with no settings of the user's, and tests it there.
# usage: run.sh NESTBOX_PROGRAM ADD_ON_ZIP [UNITTEST_ARGUMENT]...
set -euo pipefail

home=$(mktemp -d)
trap 'rm -r "$home"' EXIT
BLENDER_USER_CONFIG=$home BLENDER_USER_SCRIPTS=$home \
  blender --background --factory-startup -noaudio --python-exit-code 1 \
  --python "$(dirname "${BASH_SOURCE[0]}")/add_on_test.py" -- "$@"
