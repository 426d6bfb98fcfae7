# A server of Arena with its data on a volume, bots that play on it, and with `--profile metrics`, Prometheus.
# `--profile cluster` adds NATS and a world of two zones. docs/docker.md lists the variables.
name: troupe

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

x-in-cluster: &in-cluster
  <<: *confined
  profiles: [cluster]
  image: troupe
  pull_policy: never
  network_mode: service:gate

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

  nats:
    <<: *confined
    profiles: [cluster]
    build:
      context: ..
      dockerfile: docker/nats.Dockerfile
    volumes:
      - nats:/data

  # A zone has one address for all clients. So the zones and their bots share this container's network, whose loopback
  # ports are the same as on the host.
  gate:
    <<: *confined
    profiles: [cluster]
    image: troupe
    pull_policy: never
    command: [sh, -c, "trap 'exit 0' TERM; sleep infinity & wait"]
    healthcheck:
      disable: true
    ports:
      - 127.0.0.1:7787:7787/udp
      - 127.0.0.1:7788:7788
      - 127.0.0.1:7797:7797/udp
      - 127.0.0.1:7798:7798
    depends_on: [server]

  yard:
    <<: *in-cluster
    environment:
      TROUPE_CLUSTER: nats://nats:4222
      TROUPE_ZONE: Yard
      TROUPE_LISTEN: 0.0.0.0:7787
      TROUPE_ADVERTISE: 127.0.0.1:7787
      TROUPE_WS: 0.0.0.0:7788
      TROUPE_ADVERTISE_WS: ws://127.0.0.1:7788/ws
      TROUPE_ADMIN: 0.0.0.0:7790
    volumes:
      - yard:/data
    depends_on: [nats]

  marsh:
    <<: *in-cluster
    environment:
      TROUPE_CLUSTER: nats://nats:4222
      TROUPE_ZONE: Marsh
      TROUPE_LISTEN: 0.0.0.0:7797
      TROUPE_ADVERTISE: 127.0.0.1:7797
      TROUPE_WS: 0.0.0.0:7798
      TROUPE_ADVERTISE_WS: ws://127.0.0.1:7798/ws
      TROUPE_ADMIN: 0.0.0.0:7800
    volumes:
      - marsh:/data
    depends_on: [nats]

  roamers:
    <<: *in-cluster
    command: [troupe-bots, --connect, "127.0.0.1:7787", --count, "${BOTS:-10}"]
    healthcheck:
      disable: true
    depends_on:
      yard:
        condition: service_healthy
      marsh:
        condition: service_healthy

volumes:
  data:
  metrics:
  nats:
  yard:
  marsh:
