# Wakes every 15 minutes. The first wake after `digest_at` in byline.toml writes and
# publishes the day's digest, and the others only poll.
name: Byline

on:
  schedule:
    - cron: "7,22,37,52 * * * *"  # off the hour, when GitHub drops the most runs
  push:
    paths: [byline.toml, "site/**", .github/workflows/byline.yml]
  workflow_dispatch:
    inputs:
      command:
        description: 'A Byline command to run first, such as "retract 1a2b3c4d" or "pause"'

permissions: {}

concurrency:
  group: byline
  cancel-in-progress: false

env:
  # Byline's git URL, then @ and a commit or tag. To upgrade, change what follows the @.
  INSTALL_URL: @INSTALL_URL@

defaults:
  run:
    shell: bash

jobs:
  run:
    # Another branch has another journal, and would post everything again.
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 100
    permissions:
      contents: write
    env:
      BYLINE_MACHINE: @MACHINE@
      BYLINE_COMPUTER: @MACHINE@
      GIT_COMMITTER_NAME: github-actions[bot]
      GIT_COMMITTER_EMAIL: 41898282+github-actions[bot]@users.noreply.github.com
    outputs:
      commit: ${{ steps.after.outputs.commit }}
      site: ${{ steps.after.outputs.site }}
      deploy: ${{ steps.after.outputs.deploy }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The branch as it is now: a run that queued would otherwise get a stale journal.
          ref: ${{ github.ref }}

      - uses: astral-sh/setup-uv@v10.0.1
        with:
          enable-cache: true
          cache-dependency-glob: .github/workflows/byline.yml

      - name: Install Byline
        run: |
          : "${INSTALL_URL:?set it at the top of this workflow, as URL@COMMIT}"
          code=$RUNNER_TEMP/byline
          git clone -q --filter=blob:none --no-checkout -- "${INSTALL_URL%@*}" "$code"
          git -C "$code" checkout -q "${INSTALL_URL##*@}" --
          uv tool install --constraints "$code/constraints.txt" "$code"

      - name: Restore the models
        id: models
        uses: actions/cache/restore@v6
        with:
          path: ~/.cache/huggingface/hub
          key: models-
          restore-keys: models-

      # Only what may be lost at any time. The journal, in git, says what was published.
      - name: Restore the index, ETags and snapshots
        id: desk
        uses: actions/cache/restore@v6
        with:
          path: |
            ~/.cache/byline
            snapshots
          key: desk-
          restore-keys: desk-

      - name: Find what was last deployed
        id: deployed
        uses: actions/cache/restore@v6
        with:
          path: .deployed
          key: deployed-
          restore-keys: deployed-
          lookup-only: true

      # Byline commits and pushes by itself, and before anything goes to a network outlet.
      - name: Run Byline
        env:
          COMMAND: ${{ inputs.command }}
          # Optional secrets. An outlet's token needs a line like these.
          BYLINE_NOTIFY: ${{ secrets.BYLINE_NOTIFY }}
          BYLINE_HEARTBEAT: ${{ secrets.BYLINE_HEARTBEAT }}
        run: |
          # Byline prints other people's words, which the runner must not take for commands.
          resume=$(cat /proc/sys/kernel/random/uuid)
          echo "::stop-commands::$resume"
          trap 'echo "::$resume::"' EXIT
          if [ -n "$COMMAND" ]; then xargs byline --desk . <<< "$COMMAND"; fi
          byline --desk . run

      - name: See what changed
        id: after
        if: ${{ !cancelled() }}
        env:
          DEPLOYED: ${{ steps.deployed.outputs.cache-matched-key }}
        run: |
          mkdir -p ~/.cache/huggingface/hub snapshots
          find snapshots -type f -mtime +30 -delete
          pushed="refs/remotes/origin/$GITHUB_REF_NAME"
          site=$(git rev-parse "$pushed:site")
          {
            echo "commit=$(git rev-parse "$pushed")"
            echo "site=$site"
            [[ "$DEPLOYED" == "deployed-$site-"* ]] || echo "deploy=true"
            echo "models=models-$(find ~/.cache/huggingface/hub -path '*/snapshots/*' | sort | git hash-object --stdin)"
            echo "desk=desk-$(git rev-parse HEAD)"
          } >> "$GITHUB_OUTPUT"

      - name: Save the models
        if: ${{ !cancelled() && steps.after.outputs.models != steps.models.outputs.cache-matched-key }}
        uses: actions/cache/save@v6
        with:
          path: ~/.cache/huggingface/hub
          key: ${{ steps.after.outputs.models }}

      - name: Save the index, ETags and snapshots
        if: ${{ !cancelled() && steps.after.outputs.desk != steps.desk.outputs.cache-matched-key }}
        uses: actions/cache/save@v6
        with:
          path: |
            ~/.cache/byline
            snapshots
          key: ${{ steps.after.outputs.desk }}

  # A push made with the workflow's token starts no Pages build, so the site is deployed here.
  # It follows a failed run too, so that the Status page says so.
  deploy:
    needs: run
    if: ${{ !cancelled() && needs.run.outputs.deploy == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ needs.run.outputs.commit }}
          persist-credentials: false

      - uses: actions/configure-pages@v6

      - uses: actions/jekyll-build-pages@v1
        with:
          source: ./site
          destination: ./_site

      - uses: actions/upload-pages-artifact@v5

      - id: pages
        uses: actions/deploy-pages@v5

      # Until this is saved, every wake deploys again.
      - name: Note what was deployed
        run: date > .deployed

      - uses: actions/cache/save@v6
        with:
          path: .deployed
          key: deployed-${{ needs.run.outputs.site }}-${{ github.run_id }}
