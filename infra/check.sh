#!/usr/bin/env bash
# Checks what can be checked with no container engine and no cloud. Run it with: make infra
set -euo pipefail
cd "$(dirname "$0")"
tools=$(cd ../.tools/infra && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PATH="$tools/bin:$PATH" TF_CLI_CONFIG_FILE=/dev/null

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
