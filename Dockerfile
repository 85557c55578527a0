FROM python:3.11-slim-bookworm

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src

# The dependencies come first, so that a change to the service does not install them again.
COPY requirements/run.lock run.lock
RUN pip install --no-deps -r run.lock
# gunicorn's C parser is optional, and this image has no compiler to build it with.
COPY requirements/fast.lock fast.lock
RUN pip install --no-deps --only-binary :all: -r fast.lock || echo "Using gunicorn's Python parser."
COPY service service
RUN pip install --no-deps ./service

RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin theurgy
USER 10001

EXPOSE 8000
CMD ["theurgy", "api", "--host", "0.0.0.0", "--port", "8000"]
