# Debian's Prometheus, set to scrape the server of compose.yaml.
FROM debian:bookworm-slim
COPY docker/prometheus.packages /tmp/
RUN apt-get update \
    && xargs --arg-file=/tmp/prometheus.packages apt-get install --yes --no-install-recommends \
    && rm -rf /var/lib/apt/lists/* /tmp/prometheus.packages
COPY docker/prometheus.yml /etc/prometheus/
USER prometheus
EXPOSE 9090
CMD ["prometheus"]
