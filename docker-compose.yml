# Two nodes behind a proxy, on http://127.0.0.1:8040. docs/hosting.md says how to open it to friends.
name: impatience

x-app: &app
  build:
    context: .
    dockerfile: server/Dockerfile
  environment:
    IMPATIENCE_REDIS_URL: redis://redis:6379
    IMPATIENCE_PUBLIC_URL: ${IMPATIENCE_PUBLIC_URL:-http://127.0.0.1:${IMPATIENCE_PORT:-8040}}
    # The nodes publish no port, so only the proxy reaches them, from whichever private range Docker picks.
    IMPATIENCE_TRUSTED_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8040/healthz')"]
    interval: 5s
    timeout: 5s
    start_period: 15s
  init: true
  restart: unless-stopped

services:
  proxy:
    image: nginx:1.28-alpine
    ports:
      - ${IMPATIENCE_HOST:-127.0.0.1}:${IMPATIENCE_PORT:-8040}:8040
    volumes:
      - ./server/nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      app1:
        condition: service_healthy
      app2:
        condition: service_healthy
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8040/healthz"]
      interval: 5s
      timeout: 5s
    restart: unless-stopped

  app1: *app
  app2: *app

  redis:
    image: redis:8-alpine
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--save", ""]
    volumes:
      - data:/data
    healthcheck:
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 3s
      start_period: 60s
    restart: unless-stopped

volumes:
  data:
