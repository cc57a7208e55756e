# A CronJob's run never ends, and holds back all the later ones. No Warning is written.
apiVersion: v1
kind: Namespace
metadata:
  name: drill-hung-run
  annotations:
    drill/object: cronjob/export
    drill/expect: workload.cronjob-missed
    drill/mentions: Forbid, held back, activeDeadlineSeconds
    drill/slow: "true"
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: export, namespace: drill-hung-run }
spec:
  schedule: "* * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          terminationGracePeriodSeconds: 1
          containers:
            - name: app
              image: lab.test/busybox:1
              command: [sh, -c, echo exporting page 12; trap exit TERM; sleep 86400 & wait]
