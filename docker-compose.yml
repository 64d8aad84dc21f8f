# Caddy in front of two nodes on one Valkey. See docs/hosting.md.
#
#   SITE=https://games.example.org docker compose up --detach --build

name: yourturn

x-service: &service
  restart: unless-stopped
  read_only: true
  security_opt: [no-new-privileges:true]
  logging:
    driver: local

x-node: &node
  <<: *service
  build: .
  init: true
  # For the operator's commands, whose lists spill to disk.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 5s
  environment:
    YOURTURN_STORE: redis://valkey:6379
    YOURTURN_PUBLIC_URL: ${SITE:-http://localhost}${SUBPATH:-}
    # The nodes publish no port, so whatever reaches them from a private address is Caddy.
    YOURTURN_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    YOURTURN_ROOM_PASSWORD: ${YOURTURN_ROOM_PASSWORD:-}
    YOURTURN_CHAT: ${YOURTURN_CHAT:-}
    YOURTURN_KEEP_DAYS: ${YOURTURN_KEEP_DAYS:-}
  # Notifications need a way out.
  networks: [outside, inside]
  depends_on:
    valkey:
      condition: service_healthy

services:
  caddy:
    <<: *service
    image: caddy:2-alpine
    # It runs as root, which owns its volumes, with no power of root's but to open low ports.
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    environment:
      SITE: ${SITE:-http://localhost}
      NODES: node1:8000 node2:8000
    ports: ["80:80", "443:443"]
    networks: [outside, inside]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - caddy-config:/config
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/"]
      interval: 10s
    depends_on: [node1, node2]

  # Two services rather than `replicas: 2`, so that each can be upgraded while the other serves.
  node1: *node
  node2: *node

  valkey:
    <<: *service
    image: valkey/valkey:9-alpine
    user: valkey
    cap_drop: [ALL]
    command: [valkey-server, /etc/valkey.conf]
    networks: [inside]
    volumes:
      - ./deploy/valkey.conf:/etc/valkey.conf:ro
      - rooms:/data
    healthcheck:
      test: [CMD-SHELL, "valkey-cli ping | grep -q PONG"]
      interval: 5s

networks:
  outside:
  inside:
    internal: true

volumes:
  rooms:
  certificates:
  caddy-config:
