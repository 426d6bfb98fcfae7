# Debian's NATS server, with JetStream's data in /data.
FROM debian:bookworm-slim
COPY docker/nats.packages /tmp/
RUN apt-get update \
    && xargs --arg-file=/tmp/nats.packages apt-get install --yes --no-install-recommends \
    && rm -rf /var/lib/apt/lists/* /tmp/nats.packages \
    && install --directory --owner 10001 --group 10001 --mode 0700 /data
USER 10001:10001
EXPOSE 4222 6222
ENTRYPOINT ["nats-server", "--jetstream", "--store_dir", "/data"]
