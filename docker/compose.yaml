# docker compose -f docker/compose.yaml up -d
# Settings come from the environment, or from a .env file beside this one.
services:
  ferryd:
    image: ${FERRY_IMAGE:-ferry}
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: server
      network: ${FERRY_BUILD_NETWORK:-default}
      args:
        BASE: ${FERRY_BASE_IMAGE:-debian:bookworm-slim}
    ports:
      - "${FERRY_PUBLISH:-7458}:7458/udp"
    volumes:
      - ferry-data:/data
      # Your own scene files. To read them again: docker compose exec ferryd sh -c 'kill -HUP 1'
      - ${FERRY_SCENES_FOLDER:-ferry-scenes}:/scenes:ro
    environment:
      FERRY_PASSWORD: ${FERRY_PASSWORD:-}
      FERRY_SCENES: /scenes
      FERRY_UPLOADS: ${FERRY_UPLOADS:-}
      FERRY_MAX_CLIENTS: ${FERRY_MAX_CLIENTS:-}
      FERRY_MAX_PER_ADDRESS: ${FERRY_MAX_PER_ADDRESS:-}
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  ferry-data:
  ferry-scenes:
