# From the root of the repository: docker build -f deploy/Dockerfile -t pith:0.1.0 .

FROM gcc:16-trixie AS build
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends pipx \
    && rm -rf /var/lib/apt/lists/* \
    && pipx install --global 'cmake==4.4.*'
WORKDIR /src
COPY . .
RUN mkdir /out && cp "$(deploy/package)" /out/pith.deb

FROM debian:13-slim
RUN --mount=from=build,source=/out,target=/out \
    apt-get update \
    && apt-get install -y --no-install-recommends /out/pith.deb \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -m 0700 -o 7484 -g 7484 /var/lib/pith
USER 7484:7484
ENV PITH_DB=/var/lib/pith/pith.db
VOLUME /var/lib/pith
EXPOSE 7480 7484
# To be reached from outside, give --listen 0.0.0.0:7484 for gRPC and --http 0.0.0.0:7480 for HTTP,
# with TLS and tokens, or with --trust-mesh.
ENTRYPOINT ["pithd"]
