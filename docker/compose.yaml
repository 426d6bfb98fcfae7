# A server of Arena with its data on a volume, bots that play on it, and with `--profile metrics`, Prometheus.
# docs/docker.md lists the variables.
name: troupe

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  server:
    <<: *confined
    image: troupe
    pull_policy: never
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "${GAME_HOST:-127.0.0.1}:${GAME_PORT:-7777}:7777/udp"
      - "${GAME_HOST:-127.0.0.1}:${WEB_PORT:-7778}:7778"
      - "127.0.0.1:${ADMIN_PORT:-7780}:7780"
    volumes:
      - data:/data

  bots:
    <<: *confined
    image: troupe
    pull_policy: never
    # Bots leave when the server stops, and are then restarted, so they wait for it.
    # A certificate's fingerprint is the SHA-256 of its bytes. The host name differs in each container.
    command:
      - sh
      - -ec
      - |
        trap 'exit 0' TERM
        until troupe-server --health-check --admin server:7780 2>/dev/null; do sleep 1; done
        fingerprint=$$(sed -n '/BEGIN CERT/,/END CERT/{/-----/!p}' /data/certificate.pem | base64 -d | sha256sum)
        exec troupe-bots --connect server:7777 --fingerprint "$${fingerprint%% *}" \
          --name "Bot-$$(hostname)-" --count "${BOTS:-10}"
    volumes:
      - data:/data:ro
    healthcheck:
      disable: true
    depends_on:
      server:
        condition: service_healthy

  prometheus:
    <<: *confined
    profiles: [metrics]
    build:
      context: ..
      dockerfile: docker/prometheus.Dockerfile
    ports:
      - "127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"
    volumes:
      - metrics:/var/lib/prometheus

volumes:
  data:
  metrics:
