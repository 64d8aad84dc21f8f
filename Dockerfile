FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/yourturn \
    && /opt/yourturn/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.14-slim
RUN useradd --uid 10001 --no-create-home yourturn \
    && install --directory --owner yourturn /data
COPY --from=build /opt/yourturn /opt/yourturn
ENV PATH=/opt/yourturn/bin:$PATH \
    YOURTURN_STORE=sqlite:////data/rooms.sqlite3
USER 10001
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import urllib.request as web; from yourturn.settings import Settings; web.urlopen(f'http://127.0.0.1:{Settings().port}/healthz')"]
CMD ["yourturn"]
