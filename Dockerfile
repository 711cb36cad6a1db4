# Any Debian 12 or later will do, on x86-64 or ARM.
ARG BASE=debian:12-slim

FROM $BASE AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates gcc libc6-dev python3-dev python3-venv
COPY . /source
WORKDIR /source
# The solver is compiled here, so its WebAssembly host is left out.
RUN python3 -m venv /opt/freecell \
    && /opt/freecell/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]' \
    && /opt/freecell/bin/pip uninstall --yes wasmtime pip setuptools \
    && /opt/freecell/bin/freecell solve 1

FROM $BASE
RUN apt-get update \
    && apt-get install --yes --no-install-recommends python3 tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --home-dir /data freecell \
    && install -d -m 700 -o freecell -g freecell /data
COPY --from=build /opt/freecell /opt/freecell
ENV PATH=/opt/freecell/bin:$PATH FREECELL_DATA_DIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 8000
# A first start migrates, and compresses the static files, which takes minutes on a small machine.
HEALTHCHECK --start-period=5m CMD ["python3", "-c", \
    "from http.client import HTTPConnection as C; c = C('localhost', 8000, 10); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)"]
CMD ["freecell", "serve", "--bind", "0.0.0.0:8000"]
