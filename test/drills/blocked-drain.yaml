# A drain cannot evict the last pod of a node, because its budget has none to spare. The node is a paper one.
apiVersion: v1
kind: Namespace
metadata:
  name: drill-blocked-drain
  annotations:
    drill/object: statefulset/ledger
    drill/expect: workload.disruption-budget
    drill/mentions: retiring-1, keep-ledger, ledger-0
    drill/kubelet: "false"
    drill/then: |
      kubectl wait --for=jsonpath='{.status.replicas}'=1 statefulset/ledger --timeout=300s
      kubectl patch pod/ledger-0 --subresource=status --type=merge -p '{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}'
      kubectl wait --for=jsonpath='{.status.currentHealthy}'=1 pdb/keep-ledger --timeout=300s
      kubectl cordon retiring-1
      ! kubectl drain retiring-1 --pod-selector=app=ledger --timeout=2s
---
apiVersion: v1
kind: Node
metadata:
  name: retiring-1
  labels: { kubernetes.io/hostname: retiring-1, pool: retiring }
spec:
  taints: [{ key: pool, value: retiring, effect: NoSchedule }]
status:
  capacity: { cpu: "2", memory: 4Gi, pods: "110" }
  allocatable: { cpu: "2", memory: 4Gi, pods: "110" }
  conditions: [{ type: Ready, status: "True", reason: KubeletReady }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: keep-ledger, namespace: drill-blocked-drain }
spec: { minAvailable: 1, selector: { matchLabels: { app: ledger } } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: ledger, namespace: drill-blocked-drain }
spec:
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      nodeName: retiring-1
      terminationGracePeriodSeconds: 0
      containers: [{ name: app, image: lab.test/busybox:1 }]
