# docker compose -f docker/compose.fleet.yaml up -d --build
# PostgreSQL and three nodes. Settings come from the environment, or from a .env file beside this
# one. docs/fleet.md lists them.

x-hardened: &hardened
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-settings: &settings
  # The password is made at the database's first start, and is only ever in this file.
  FERRY_DATABASE: postgresql://ferry@database/ferry
  PGPASSFILE: /secret/pgpass
  FERRY_PASSWORD: ${FERRY_PASSWORD:-}
  FERRY_TRUSTED_PROXIES: ${FERRY_TRUSTED_PROXIES:-}
  FERRY_WEB: ${FERRY_WEB:-}
  FERRY_NEW_ROOMS: ${FERRY_NEW_ROOMS:-}
  FERRY_SCENES: /scenes
  FERRY_UPLOADS: ${FERRY_UPLOADS:-}
  FERRY_MAX_CLIENTS: ${FERRY_MAX_CLIENTS:-}
  FERRY_MAX_PER_ADDRESS: ${FERRY_MAX_PER_ADDRESS:-}

x-node: &node
  <<: *hardened
  # Each node builds the same layers under a name of its own. Compose would try to pull the image of
  # a node that had no `build`.
  build:
    context: ..
    dockerfile: docker/Dockerfile
    target: node
    network: ${FERRY_BUILD_NETWORK:-default}
    args:
      BASE: ${FERRY_BASE_IMAGE:-debian:bookworm-slim}
  depends_on:
    database: {condition: service_healthy}
  networks: [default, database]
  # Only Docker answers, so while the database is down its name cannot lead to another computer.
  dns: [127.0.0.1]
  # A node keeps nothing. Its data folder has only the admin socket.
  tmpfs: ["/data:uid=7458,gid=7458,mode=700"]
  volumes:
    - secret:/secret:ro
    - ${FERRY_SCENES_FOLDER:-scenes}:/scenes:ro

services:
  database:
    <<: *hardened
    image: ${FERRY_DATABASE_IMAGE:-ferry-database}
    build:
      context: .
      dockerfile: Dockerfile.database
      network: ${FERRY_BUILD_NETWORK:-default}
      args:
        BASE: ${FERRY_BASE_IMAGE:-debian:bookworm-slim}
    # As process 1, PostgreSQL would take a stray process that fails for a crash of its own.
    init: true
    networks: [database]
    tmpfs: [/tmp]
    volumes:
      - database:/data
      - secret:/secret

  node1:
    <<: *node
    image: ${FERRY_NODE_IMAGE:-ferry-node}
    ports:
      - "${FERRY_PUBLISH_ON:-0.0.0.0}:${FERRY_PORT_1:-7458}:7458/udp"
      - "${FERRY_PUBLISH_ON:-0.0.0.0}:${FERRY_PORT_1:-7458}:7458/tcp"
    environment:
      <<: *settings
      FERRY_ADVERTISE: ${FERRY_HOST:-127.0.0.1}:${FERRY_PORT_1:-7458}
      FERRY_PUBLIC_URL: ${FERRY_PUBLIC_URL_1:-}

  node2:
    <<: *node
    image: ${FERRY_NODE_IMAGE:-ferry-node}-2
    ports:
      - "${FERRY_PUBLISH_ON:-0.0.0.0}:${FERRY_PORT_2:-7459}:7458/udp"
      - "${FERRY_PUBLISH_ON:-0.0.0.0}:${FERRY_PORT_2:-7459}:7458/tcp"
    environment:
      <<: *settings
      FERRY_ADVERTISE: ${FERRY_HOST:-127.0.0.1}:${FERRY_PORT_2:-7459}
      FERRY_PUBLIC_URL: ${FERRY_PUBLIC_URL_2:-}

  node3:
    <<: *node
    image: ${FERRY_NODE_IMAGE:-ferry-node}-3
    ports:
      - "${FERRY_PUBLISH_ON:-0.0.0.0}:${FERRY_PORT_3:-7460}:7458/udp"
      - "${FERRY_PUBLISH_ON:-0.0.0.0}:${FERRY_PORT_3:-7460}:7458/tcp"
    environment:
      <<: *settings
      FERRY_ADVERTISE: ${FERRY_HOST:-127.0.0.1}:${FERRY_PORT_3:-7460}
      FERRY_PUBLIC_URL: ${FERRY_PUBLIC_URL_3:-}

networks:
  # Nothing outside Docker is reached from it, and the database publishes no port.
  database:
    internal: true

volumes:
  database:
  secret:
  scenes:
