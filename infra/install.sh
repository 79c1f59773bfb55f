#!/bin/sh
# Installs Docmile into a new environment at $1, without the data that it never reads.
# The image is built with this script, so it can be tried on a machine with no container engine.
# With LOCAL_MODELS=true it adds the local models, in $1/models. TORCH is as in the Makefile.
set -eu
target=$1
cd "$(dirname "$0")/.."

uv venv --quiet --python python3 "$target"
add() {
  uv pip install --quiet --python "$target" --link-mode copy --compile-bytecode \
    --constraints constraints.txt "$@"
}
if [ "${LOCAL_MODELS:-false}" = true ]; then
  add ${TORCH:---torch-backend cpu} '.[openai,local]'
  DOCMILE_LOCAL_MODELS="$target/models" "$target/bin/docmile" models download
  # The image runs as another user than the one who builds it.
  chmod -R a+rX "$target/models"
else
  add '.[openai]'
fi
"$target/bin/python" infra/slim.py
