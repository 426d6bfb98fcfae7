# The image `troupe`, with the stock programs. Build it from the root of the checkout:
#
#   docker build --file docker/Dockerfile --tag troupe .

# What any game's programs need in order to run. A studio builds its own image on this stage.
FROM debian:bookworm-slim AS runtime
COPY docker/runtime.packages /tmp/
RUN apt-get update \
    && xargs --arg-file=/tmp/runtime.packages apt-get install --yes --no-install-recommends \
    && rm -rf /var/lib/apt/lists/* /tmp/runtime.packages \
    && groupadd --gid 10001 troupe \
    && useradd --uid 10001 --gid troupe --home-dir /data --shell /usr/sbin/nologin troupe \
    && install --directory --owner troupe --group troupe --mode 0700 /data
# By number, which is the only way that Kubernetes can tell it from root.
USER 10001:10001
WORKDIR /data
# A container's loopback is its own. Who can reach these is decided where they are published.
ENV TROUPE_LISTEN=0.0.0.0:7777 TROUPE_WS=0.0.0.0:7778 TROUPE_ADMIN=0.0.0.0:7780 TROUPE_DATA=/data
EXPOSE 7777/udp 7778/tcp 7780/tcp

FROM debian:bookworm-slim AS build
COPY docker/build.packages /tmp/
RUN apt-get update \
    && xargs --arg-file=/tmp/build.packages apt-get install --yes --no-install-recommends
COPY . /src
RUN cmake -S /src -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2 \
    && cmake --build /build --parallel "$(nproc)" --target \
        troupe-server troupe-client troupe-bots troupe-save troupe-ticket \
    && rm /build/bin/troupe-header-tool \
    && strip /build/bin/*

FROM runtime
COPY --from=build /build/bin/ /usr/local/bin/
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s CMD ["troupe-server", "--health-check"]
CMD ["troupe-server"]
