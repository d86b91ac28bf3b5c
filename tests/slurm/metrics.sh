#!/usr/bin/env bash
# metrics.sh BUILD has promtool and a real node_exporter read the metrics.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/../console/harness.sh"

POCL_DEVICES='basic pthread' BAD_POSE_AS_GPU=1 BAD_NAME='a "card"' expect 0 --all-gpus --tests hashed 4 1 --prometheus vramscope.prom
promtool check metrics <vramscope.prom
prometheus-node-exporter --collector.disable-defaults --collector.textfile --collector.textfile.directory="$scratch" \
    --web.listen-address=127.0.0.1:17900 >out 2>&1 &
curl --silent --noproxy '*' --retry 10 --retry-connrefused http://127.0.0.1:17900/metrics >scraped
holds scraped '^node_textfile_scrape_error 0'
[[ $(grep -c '^vramscope_verdict{.*} 0$' scraped) == 2 ]] || fail "both cards must be there"
echo "promtool and node_exporter accept the metrics."
