# Build from the repository's root: docker build -f server/Dockerfile .
FROM python:3.12-slim

ENV PIP_NO_CACHE_DIR=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src
COPY requirements/serve.txt requirements/
RUN pip install -r requirements/serve.txt
COPY pyproject.toml README.md LICENSE ./
COPY server server
COPY client_web client_web
RUN pip install --no-deps . && useradd --create-home impatience

USER impatience
WORKDIR /home/impatience
# A volume that is mounted here takes this folder's owner.
RUN mkdir -m 700 backups
ENV IMPATIENCE_HOST=0.0.0.0
EXPOSE 8040
CMD ["impatience", "serve"]
