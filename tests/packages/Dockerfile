# Builds from a clone, and then installs the result where there has never been a checkout.
ARG BASE
ARG TEST_IMAGE

FROM ${TEST_IMAGE} AS cloned
WORKDIR /
RUN apt-get -qq update && apt-get -qq install --yes --no-install-recommends git \
    && git init -q /ferry && git -C /ferry add . \
    && git -C /ferry -c user.name=test -c user.email=test@example.invalid commit -qm test \
    && git clone -q file:///ferry /clone \
    && mkdir /clone/build && mv /ferry/build/web-sources /clone/build && rm -rf /ferry \
    && /clone/scripts/package \
    && cmake --install /clone/build/release --prefix /opt/installed \
    && mkdir /packages /opt/unpacked && mv /clone/build/packages/ferry?0* /packages \
    && tar -xzf /packages/*.tar.gz -C /opt/unpacked --strip-components=1 \
    && rm -rf /clone

# Nothing here but the package and what it says that it depends on.
FROM ${BASE} AS bare
COPY --from=cloned /packages/*.deb /tmp/
RUN rm -f /etc/dpkg/dpkg.cfg.d/docker && apt-get -qq update \
    && apt-get -qq install --yes --no-install-recommends /tmp/*.deb

FROM bare AS judged
RUN apt-get -qq update && apt-get -qq install --yes --no-install-recommends \
    xvfb desktop-file-utils man-db systemd zsh
