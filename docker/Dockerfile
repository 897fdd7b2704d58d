# Build from the top of the checkout:  docker build -f docker/Dockerfile --target server -t ferry .
# Each stage starts from the bare base, so the scripts are shown to install all that they need.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /ferry
COPY . .
RUN scripts/run server --version && scripts/package server

FROM ${BASE} AS server
COPY --from=build /ferry/build/packages/ferry-server_*.deb /tmp/
RUN apt-get -qq update \
    && apt-get -qq install --yes --no-install-recommends /tmp/ferry-server_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* /var/cache/apt/* \
    && useradd --uid 7458 --home-dir /data --shell /usr/sbin/nologin ferry \
    && install -d -m 700 -o ferry -g ferry /data
USER 7458:7458
ENV FERRY_DATA=/data
VOLUME /data
EXPOSE 7458/udp
HEALTHCHECK --interval=10s --timeout=6s --start-period=5s \
    CMD ferryctl ping "127.0.0.1:${FERRY_PORT:-7458}"
ENTRYPOINT ["ferryd"]

FROM ${BASE} AS test
WORKDIR /ferry
COPY . .
RUN scripts/test --collect-only --quiet
ENV PATH=/ferry/build/test/bin:$PATH
CMD ["scripts/test"]
