# Build from the top of the checkout:  docker build -f docker/Dockerfile --target server -t ferry .
# The stages start from the bare base, which shows that the scripts install all that they need.
# Packages are installed before the sources are copied, so that a change of code reuses that layer.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS tools
WORKDIR /ferry
COPY scripts/common.sh scripts/run scripts/package scripts/build-web scripts/fetch-web-sources \
    scripts/
RUN export FERRY_INSTALL_ONLY=1 && scripts/run server && scripts/package server

FROM tools AS build
COPY . .
RUN scripts/run server --version && scripts/package server \
    && dpkg-deb --field build/packages/ferry-server_*.deb Depends >build/packages/depends \
    && dpkg-deb --extract build/packages/ferry-server_*.deb /package

FROM ${BASE} AS server
COPY --from=build /ferry/build/packages/depends /tmp/
RUN apt-get -qq update \
    && apt-get -qq satisfy --yes --no-install-recommends "$(cat /tmp/depends)" \
    && rm -rf /tmp/depends /var/lib/apt/lists/* /var/cache/apt/* /var/lib/dpkg/*-old \
        /var/log/apt/* /var/log/dpkg.log /usr/share/doc/*/changelog* \
    && useradd --uid 7458 --home-dir /data --shell /usr/sbin/nologin ferry \
    && install -d -m 700 -o ferry -g ferry /data
# Only what the server needs. A copy of the package itself would stay in a layer of the image.
COPY --from=build /package/usr/bin /usr/bin
COPY --from=build /package/usr/share/ferry /usr/share/ferry
COPY --from=build /package/usr/share/doc/ferry-server/copyright /usr/share/doc/ferry-server/
USER 7458:7458
ENV FERRY_DATA=/data
VOLUME /data
EXPOSE 7458/udp 7458/tcp
HEALTHCHECK --interval=10s --timeout=6s --start-period=5s \
    CMD ferryctl ping "127.0.0.1:${FERRY_PORT:-7458}"
ENTRYPOINT ["ferryd"]

# A node of a fleet. ferryd loads PostgreSQL's library only if it is given a database.
FROM server AS node
USER root
RUN apt-get -qq update && apt-get -qq install --yes --no-install-recommends libpq5 \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && install -d -m 700 -o ferry -g ferry /secret
USER 7458:7458

FROM tools AS test
COPY scripts/test scripts/
RUN FERRY_INSTALL_ONLY=1 scripts/test
COPY . .
COPY --from=build /ferry/build/web build/web
RUN scripts/test --collect-only --quiet
ENV PATH=/ferry/build/test/bin:$PATH
CMD ["scripts/test"]
