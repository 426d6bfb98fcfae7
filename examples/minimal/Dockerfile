FROM debian:bookworm-slim AS build
COPY troupe_*.deb /tmp/
RUN apt-get update && apt-get install --yes --no-install-recommends /tmp/troupe_*.deb
COPY . /src
RUN cmake -S /src -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release && cmake --build /build

FROM troupe-runtime
COPY --from=build /build/minimal-server /build/minimal-bots /usr/local/bin/
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s CMD ["minimal-server", "--health-check"]
CMD ["minimal-server"]
