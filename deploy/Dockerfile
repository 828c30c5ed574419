# Grades homework on any system that has Docker or Podman. docs/platforms.md has the commands.
ARG BASE=debian:12-slim
FROM ${BASE}

RUN apt-get update \
    && apt-get install -y --no-install-recommends python3-venv \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /opt/kit/
COPY classroom /opt/kit/classroom
COPY classroom_cli /opt/kit/classroom_cli
COPY datasets /opt/kit/datasets

# Further packages that your homework needs, such as "seaborn statsmodels".
ARG PACKAGES=""
# Importing pyplot makes its list of fonts now, and not in every run. Students' code cannot enter
# /private, so the folder that is mounted there is safe whatever its own modes are.
RUN python3 -m venv /opt/classroom \
    && /opt/classroom/bin/pip install --no-cache-dir "/opt/kit[teach]" ${PACKAGES} \
    && /opt/classroom/bin/python -c "import matplotlib.pyplot" \
    && mkdir -m 700 /private

WORKDIR /private/work
# With -I, Python imports nothing from the mounted folder, where students' files may lie.
ENTRYPOINT ["/opt/classroom/bin/python", "-I", "-X", "utf8", "-m", "classroom_cli.container"]
