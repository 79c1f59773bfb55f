# Copy example.env to .env beside this file, fill it in, and run: docker compose up --build
name: docmile

x-docmile: &docmile
  build:
    context: ..
    dockerfile: infra/Dockerfile
    args:
      LOCAL_MODELS: ${LOCAL_MODELS:-false}
  env_file:
    - path: .env
      required: false
  environment:
    DOCMILE_DATABASE_URL: postgresql://docmile:${POSTGRES_PASSWORD:?set it in .env}@postgres/docmile
  depends_on:
    postgres:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  mem_limit: ${MEMORY_LIMIT:-2g}
  restart: unless-stopped
  stop_grace_period: 30s

services:
  web:
    <<: *docmile
    # Only for a proxy on this machine, which must end TLS.
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:8080/health", timeout=5)
      start_period: 20s

  worker:
    <<: *docmile
    command: [worker]

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: docmile
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=docmile]
      interval: 5s
    restart: unless-stopped

volumes:
  postgres:
