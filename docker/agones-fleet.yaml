# A fleet of Arena servers for Agones. docs/operations.md says how to use it.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: troupe
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
        - name: web
          portPolicy: Dynamic
          containerPort: 7778
          protocol: TCP
      # The server pings every second, for as long as no tick is 5 seconds late.
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7780"
        spec:
          containers:
            - name: server
              # Built from docker/Dockerfile, and pushed to where the cluster can pull it.
              image: troupe
              imagePullPolicy: IfNotPresent
              env:
                - {name: TROUPE_LISTEN, value: "0.0.0.0:7777"}
                - {name: TROUPE_WS, value: "0.0.0.0:7778"}
                - {name: TROUPE_ADMIN, value: "0.0.0.0:7780"}
                - {name: TROUPE_DATA, value: /data}
                - {name: TROUPE_LOG_FORMAT, value: json}
                # One certificate for the fleet, so that clients can check whichever server they are sent to.
                - {name: TROUPE_CERT, value: /tls/tls.crt}
                - {name: TROUPE_KEY, value: /tls/tls.key}
              resources:
                requests: {cpu: "1", memory: 512Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
              volumeMounts:
                - {name: data, mountPath: /data}
                - {name: tls, mountPath: /tls, readOnly: true}
          volumes:
            # The world ends with its pod.
            - {name: data, emptyDir: {}}
            - {name: tls, secret: {secretName: troupe-tls}}
