# Two nodes behind a proxy, on http://127.0.0.1:8040. Set IMPATIENCE_DOMAIN for HTTPS. See docs/hosting.md.
name: impatience

x-app: &app
  extends:
    file: server/compose.roads.yml
    service: node${IMPATIENCE_DOMAIN:+-with-domain}
  build:
    context: .
    dockerfile: server/Dockerfile
  environment: &settings
    IMPATIENCE_REDIS_URL: redis://redis:6379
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
    extends:
      file: server/compose.roads.yml
      service: proxy${IMPATIENCE_DOMAIN:+-with-domain}
    image: caddy:2.11-alpine
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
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

  app1:
    <<: *app
    environment:
      <<: *settings
      IMPATIENCE_BACKUP_HOURS: ${IMPATIENCE_BACKUP_HOURS:-0}
      IMPATIENCE_BACKUP_KEEP: ${IMPATIENCE_BACKUP_KEEP:-7}
      IMPATIENCE_BACKUP_DIR: /home/impatience/backups
    volumes:
      - backups:/home/impatience/backups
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
  backups:
  certificates:
  data:
