# Build from the repository's root: docker build -f docker/Dockerfile -t magesoul .
ARG BUILDER=rust:1.95-bookworm
ARG BASE=debian:bookworm-slim

FROM ${BUILDER} AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked -p magesoul && strip target/release/magesoul

FROM ${BASE}
COPY --from=build /source/target/release/magesoul /usr/local/bin/magesoul
RUN install -d -o 10001 -g 10001 -m 0700 /data
USER 10001:10001
WORKDIR /data
ENV MAGESOUL_DATA=/data MAGESOUL_LISTEN=0.0.0.0:4000 MAGESOUL_WEB=0.0.0.0:4001
VOLUME /data
EXPOSE 4000 4001
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["magesoul", "health"]
ENTRYPOINT ["/usr/local/bin/magesoul"]
