# From the root of the repository: docker build -f infra/Dockerfile -t docmile .
# To include the local models, add: --build-arg LOCAL_MODELS=true
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.13.15
WORKDIR /source
COPY . .
ARG LOCAL_MODELS=false
RUN infra/install.sh /opt/docmile

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home docmile
COPY --from=build /opt/docmile /opt/docmile
ENV PATH=/opt/docmile/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    DOCMILE_HOME=/home/docmile/data \
    DOCMILE_LOCAL_MODELS=/opt/docmile/models \
    PORT=8080
USER 10001
EXPOSE 8080
ENTRYPOINT ["docmile"]
CMD ["serve", "--host", "0.0.0.0"]
