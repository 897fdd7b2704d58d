# docker compose -f docker/compose.yaml up -d --build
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
      - "${FERRY_PUBLISH:-7458}:7458/tcp"
    volumes:
      - data:/data
      - ferry-data:/old-data
      # Your own scene files. To read them again: docker compose exec ferryd sh -c 'kill -HUP 1'
      - ${FERRY_SCENES_FOLDER:-ferry-scenes}:/scenes:ro
    environment:
      FERRY_PASSWORD: ${FERRY_PASSWORD:-}
      FERRY_PUBLIC_URL: ${FERRY_PUBLIC_URL:-}
      FERRY_TRUSTED_PROXIES: ${FERRY_TRUSTED_PROXIES:-}
      FERRY_WEB: ${FERRY_WEB:-}
      FERRY_NEW_ROOMS: ${FERRY_NEW_ROOMS:-}
      FERRY_SCENES: /scenes
      FERRY_UPLOADS: ${FERRY_UPLOADS:-}
      FERRY_MAX_CLIENTS: ${FERRY_MAX_CLIENTS:-}
      FERRY_MAX_PER_ADDRESS: ${FERRY_MAX_PER_ADDRESS:-}
    # An earlier version of this file kept the data in the volume that is now at /old-data. This
    # copies it across once, and can be killed at any point. It never overwrites another server's.
    # It is here and not in the image, because the image may be older than this file.
    entrypoint:
      - sh
      - -ec
      - |
        if [ -e /old-data/server.key ] && [ ! -e /old-data/copied ] &&
            [ ! /old-data -ef /data ]; then
          exec 9</data
          if flock --nonblock 9 && { cmp -s /old-data/server.key /data/copying ||
              { [ ! -e /data/server.key ] && [ ! -e /data/ferry.db ]; }; }; then
            cp /old-data/server.key /data/copying
            cp -a /old-data/. /data
            sync --file-system /data
            touch /old-data/copied
            rm /data/copying
            echo "The data has been copied to the volume that Compose shares with docker run." >&2
          else
            export FERRY_DATA=/old-data
            echo "The volume at /data is in use already, so this server keeps its own." \
              "Give admin commands --data /old-data." >&2
          fi
          exec 9<&-
        fi
        exec ferryd "$$@"
      - ferryd
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  # The name has no project prefix, so that `docker run -v ferry-data:/data` uses the same volume.
  data:
    name: ${FERRY_VOLUME:-ferry-data}
  ferry-data:
  ferry-scenes:
