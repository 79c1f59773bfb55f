#!/usr/bin/env bash
# Checks what can be checked with no container engine and no cloud. Run it with: make infra
set -euo pipefail
cd "$(dirname "$0")"
infra=$PWD
tools=$(cd ../.tools/infra && pwd)
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$scratch"' EXIT
export PATH="$tools/bin:$infra/../.venv/bin:$PATH" TF_CLI_CONFIG_FILE=/dev/null

hadolint Dockerfile
POSTGRES_PASSWORD=unused docker-compose --env-file example.env config --quiet

# The provider comes from the tools' folder, offered under the address at which tofu looks for it.
cp -R cloud-run "$scratch/"
cd "$scratch/cloud-run"
address=$(tofu providers -no-color | sed -n 's/.*provider\[\(.*\)\].*/\1/p')
mkdir -p "$scratch/plugins/$address"
cp -RL "$tools"/plugins/*/hashicorp/google/* "$scratch/plugins/$address/"
tofu fmt -check -diff
tofu init -backend=false -plugin-dir="$scratch/plugins" >/dev/null
tofu validate -no-color

# The image's own commands: its install script, then each of its entry points.
cd "$scratch"
"$infra/install.sh" "$scratch/image"
export PATH="$scratch/image/bin:$PATH" DOCMILE_HOME="$scratch/data"
echo "The image's environment takes $(du -sm image | cut -f1) MB."
docmile demo --once | tail -n 1

PORT=$(python -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
secret=$(python -c 'import secrets; print(secrets.token_hex(32))')
PORT=$PORT DOCMILE_CLIENT_ID=unused DOCMILE_CLIENT_SECRET=unused DOCMILE_SECRET_KEY=$secret \
  DOCMILE_TOKEN_KEYS=$secret docmile serve --workers 1 2>serve.log &
server=$!
docmile worker 2>worker.log &
worker=$!

healthy="import urllib.request as r; r.urlopen('http://127.0.0.1:$PORT/health', timeout=5)"
started() { grep -q 'worker started' worker.log && python -c "$healthy" 2>/dev/null; }
for _ in $(seq 60); do started && break || sleep 1; done
started || { cat serve.log worker.log; exit 1; }
kill "$server" "$worker"
wait "$server"
wait "$worker"
echo "The server and the worker started, and stopped cleanly."
