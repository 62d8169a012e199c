FROM node:22-bookworm-slim AS browser-code
WORKDIR /extension
COPY extension/package.json extension/package-lock.json ./
RUN npm ci --omit=dev --no-audit --no-fund
COPY extension ./
RUN npm run build

FROM python:3.12-slim-bookworm AS environment
RUN pip install --no-cache-dir 'uv==0.14.*'
ENV UV_PROJECT_ENVIRONMENT=/opt/cartwise UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . ./
COPY --from=browser-code /extension/dist backend/cartwise_backend/built/extension
COPY --from=browser-code /extension/dist-admin backend/cartwise_backend/built/admin
RUN uv sync --locked --no-dev --no-editable

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --create-home cartwise && install -d -o cartwise -m 700 /data
COPY --from=environment /opt/cartwise /opt/cartwise
ENV PATH=/opt/cartwise/bin:$PATH PYTHONUNBUFFERED=1 CARTWISE_DATA_DIR=/data
USER 10001
WORKDIR /home/cartwise
EXPOSE 8420
ENTRYPOINT ["cartwise"]
CMD ["serve", "--host", "0.0.0.0"]
