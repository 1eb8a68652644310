# Replays your recordings to each pull request's build, and fails if a step that passes on main breaks.
# Copy this to .github/workflows/, and set the two names under `env`. docs/gates.md explains it.
#
# THE CACHES HOLD SPEECH: its sound, its transcripts, the frames and the replies. Anyone who can open a pull request
# can read them, which in a public repository is everyone. Use a private repository for real recordings.
name: wearbench

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 4 * * 1,4" # GitHub drops a cache that is unused for seven days.
  workflow_dispatch:

permissions: {}

concurrency:
  group: wearbench-${{ github.ref }}
  cancel-in-progress: true

env:
  SCENARIOS: recordings/day.yaml # Its `media` names the recording beside it.
  MODEL: py:assistant.py:reply
  WEARBENCH_CACHE: .wearbench-cache

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    outputs:
      results: ${{ steps.results.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          persist-credentials: false

      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip

      - name: Install wearbench and the assistant
        run: pip install --requirement requirements.txt

      # No older cache stands in for this one, since it could hold a line that has been marked private since.
      - name: Restore the capture cache
        id: capture
        uses: actions/cache/restore@v4
        with:
          path: |
            ${{ env.WEARBENCH_CACHE }}
            ~/.cache/huggingface
          key: wearbench-capture-${{ hashFiles('recordings/**', 'requirements.txt') }}

      - name: Restore the baseline
        if: github.event_name == 'pull_request'
        uses: actions/cache/restore@v4
        with:
          path: runs/baseline
          key: wearbench-baseline-${{ github.event.pull_request.base.sha }}
          restore-keys: wearbench-baseline-

      # Status 1 means that some steps are unscored. The next step names them.
      - name: Replay the recording
        env:
          BUILD: ${{ github.head_ref || github.ref_name }}
          COMMIT: ${{ github.event.pull_request.head.sha || github.sha }}
        run: |
          wearbench replay --scenarios "$SCENARIOS" --model "$MODEL" --label="$BUILD ${COMMIT:0:7}" \
            --out runs/candidate || [ $? = 1 ]

      - name: Gate
        run: |
          if [ -d runs/baseline ]; then
            wearbench compare runs/baseline runs/candidate --scenarios "$SCENARIOS" --max-broken 0 \
              --junit results/junit.xml --markdown results/comment.md
            wearbench score runs/candidate # This fails if a new step is unscored.
          else
            [ "$GITHUB_EVENT_NAME" != pull_request ] || echo "::warning::Main has no baseline, so nothing was compared."
            wearbench score runs/candidate --junit results/junit.xml --markdown results/comment.md
          fi

      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('results/comment.md') != '' }}
        run: cat results/comment.md >> "$GITHUB_STEP_SUMMARY"

      - name: Publish the JUnit file and the comment
        id: results
        if: ${{ !cancelled() && hashFiles('results/comment.md') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: wearbench-results
          path: results
          overwrite: true
          retention-days: 14

      # Only a run of main in which every step has its score gets this far.
      - name: Make this run the baseline
        if: github.ref == 'refs/heads/main'
        run: mv runs/candidate runs/baseline

      - name: Save the baseline
        if: github.ref == 'refs/heads/main'
        uses: actions/cache/save@v4
        with:
          path: runs/baseline
          key: wearbench-baseline-${{ github.sha }}-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Save the capture cache
        if: github.ref == 'refs/heads/main' && steps.capture.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: |
            ${{ env.WEARBENCH_CACHE }}
            ~/.cache/huggingface
          key: ${{ steps.capture.outputs.cache-primary-key }}

  # This job may write, so it runs none of the pull request's code. A fork gets no such token, and has the summary.
  comment:
    needs: gate
    if: >-
      !cancelled() && needs.gate.outputs.results != ''
      && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      pull-requests: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: wearbench-results

      - name: Comment on the pull request
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
