"""A two-node Ray cluster on loopback. It prints its address, and kills the second node on a line of input."""

import sys

from ray.cluster_utils import Cluster

if __name__ == "__main__":
    small = {"num_cpus": 1, "num_gpus": 0, "object_store_memory": 100 * 2**20, "node_ip_address": "127.0.0.1"}
    quick = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 1000}
    cluster = Cluster(enable_token_auth=False)
    cluster.add_node(**small, include_dashboard=False, no_monitor=True, _system_config=quick)
    second = cluster.add_node(**small)
    print(f"Address: {cluster.address}", flush=True)
    for _ in sys.stdin:
        cluster.remove_node(second, allow_graceful=False)
        print("Killed", flush=True)
    cluster.shutdown()
