#!/bin/sh
# Installs Docmile into a new environment at $1, without the data that it never reads.
# The image is built with this script, so it can be tried on a machine with no container engine.
set -eu
target=$1
cd "$(dirname "$0")/.."

uv venv --quiet --python python3 "$target"
uv pip install --quiet --python "$target" --link-mode copy --compile-bytecode \
  --constraints constraints.txt '.[openai]'
"$target/bin/python" infra/slim.py
