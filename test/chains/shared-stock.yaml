# A service was scaled to 0, and both of its callers crash. It needs only busybox, so the demo shows it on any cluster.
# Calls hang until kube-proxy has dropped the old pods, and a wget that is killed says nothing, so the script does.
apiVersion: v1
kind: Namespace
metadata:
  name: drill-shared-stock
  annotations:
    drill/object: deployment/checkout
    drill/expect: dependency.unavailable
    drill/card: deployment/stock
    drill/mentions: stock, scaled to 0
    drill/affected: checkout, search
    drill/then: |
      kubectl rollout status deployment/stock
      kubectl scale deployment/checkout deployment/search --replicas 1
      kubectl rollout status deployment/checkout && kubectl rollout status deployment/search
      kubectl scale deployment/stock --replicas 0
    drill/cured: kubectl get pods -l app=stock -o name | grep -q . && kubectl rollout status deployment/checkout --timeout=1s && kubectl rollout status deployment/search --timeout=1s
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: stock, namespace: drill-shared-stock }
spec:
  replicas: 2
  minReadySeconds: 3
  selector: { matchLabels: { app: stock } }
  template:
    metadata: { labels: { app: stock } }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: stock
          image: lab.test/busybox:1
          command: [sh, -c, "echo ok >/tmp/index.html && exec httpd -f -p 8080 -h /tmp"]
          ports: [{ containerPort: 8080 }]
          readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 3, timeoutSeconds: 5 }
---
apiVersion: v1
kind: Service
metadata: { name: stock, namespace: drill-shared-stock }
spec: { selector: { app: stock }, ports: [{ port: 80, targetPort: 8080 }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: checkout, namespace: drill-shared-stock }
spec:
  replicas: 0
  minReadySeconds: 5
  selector: { matchLabels: { app: checkout } }
  template:
    metadata: { labels: { app: checkout } }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: checkout
          image: lab.test/busybox:1
          command:
            - sh
            - -c
            - |
              fail() { [ "$1" = 1 ] || echo "Connection to $STOCK_URL timed out"; exit 1; }
              while timeout 5 wget -q -O /dev/null "$STOCK_URL" || fail $?; do sleep 2; done
          env: [{ name: STOCK_URL, value: "http://stock/" }]
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: search, namespace: drill-shared-stock }
spec:
  replicas: 0
  minReadySeconds: 5
  selector: { matchLabels: { app: search } }
  template:
    metadata: { labels: { app: search } }
    spec:
      terminationGracePeriodSeconds: 1
      containers:
        - name: search
          image: lab.test/busybox:1
          command:
            - sh
            - -c
            - |
              fail() { [ "$1" = 1 ] || echo "Connection to $STOCK_URL timed out"; exit 1; }
              while timeout 5 wget -q -O /dev/null "$STOCK_URL" || fail $?; do sleep 2; done
          env: [{ name: STOCK_URL, value: "http://stock/" }]
