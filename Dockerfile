FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/yourturn \
    && /opt/yourturn/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home yourturn \
    && install --directory --owner yourturn /data \
    && ln --symbolic /data /var/lib/yourturn
COPY --from=build /opt/yourturn /opt/yourturn
# The link makes /data the default store's folder. Naming the store would hide a platform's
# REDIS_URL, and the refusal to start on a disk that it throws away. Railway rejects VOLUME.
ENV PATH=/opt/yourturn/bin:$PATH \
    XDG_DATA_HOME=/var/lib \
    YOURTURN_IN_CONTAINER=1
USER 10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import urllib.request as web; from yourturn.settings import Settings; web.urlopen(f'http://127.0.0.1:{Settings().port}/healthz')"]
CMD ["yourturn"]
