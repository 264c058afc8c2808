# What differs in docker-compose.yml when IMPATIENCE_DOMAIN is set.
services:
  node:
    environment:
      IMPATIENCE_PUBLIC_URL: ${IMPATIENCE_PUBLIC_URL:-http://127.0.0.1:${IMPATIENCE_PORT:-8040}}
  node-with-domain:
    environment:
      IMPATIENCE_PUBLIC_URL: https://${IMPATIENCE_DOMAIN:-}

  proxy:
    ports:
      - ${IMPATIENCE_HOST:-127.0.0.1}:${IMPATIENCE_PORT:-8040}:8040
  proxy-with-domain:
    environment:
      IMPATIENCE_DOMAIN: ${IMPATIENCE_DOMAIN:-}
    ports:
      - 127.0.0.1:${IMPATIENCE_PORT:-8040}:8040
      - ${IMPATIENCE_HOST:-0.0.0.0}:80:80
      - ${IMPATIENCE_HOST:-0.0.0.0}:443:443
