# Arena as two zones of two instances each, on the NATS of cluster-nats.yaml. docs/cluster.md says how to use it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: troupe-cluster
data:
  TROUPE_CLUSTER: nats://nats-0.nats:4222,nats://nats-1.nats:4222,nats://nats-2.nats:4222
  TROUPE_CLUSTER_REPLICAS: "3"
  TROUPE_LOG_FORMAT: json
  # One certificate for all, so that clients can check whichever server they come in by.
  TROUPE_CERT: /tls/tls.crt
  TROUPE_KEY: /tls/tls.key
  # Put the origin of your play page here.
  TROUPE_WS_ORIGINS: https://play.example.com
---
# Where clients come in. Any server will do, and sends them on to a node's own port.
apiVersion: v1
kind: Service
metadata:
  name: troupe
spec:
  type: LoadBalancer
  selector: {app: troupe}
  ports:
    - {name: game, port: 7777, protocol: UDP}
    - {name: web, port: 443, targetPort: web}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: yard
spec:
  serviceName: yard
  replicas: 2
  selector:
    matchLabels: {app: troupe, zone: yard}
  template:
    metadata:
      labels: {app: troupe, zone: yard}
    spec:
      enableServiceLinks: false
      # For --drain-timeout, and the last save.
      terminationGracePeriodSeconds: 45
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: server
          image: troupe
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef: {name: troupe-cluster}
          env:
            - {name: TROUPE_ZONE, value: Yard}
            - {name: NODE_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
            - {name: TROUPE_ADVERTISE, value: "$(NODE_IP):7787"}
            - {name: TROUPE_ADVERTISE_WS, value: "wss://$(NODE_IP):7788/ws"}
          ports:
            - {name: game, containerPort: 7777, hostPort: 7787, protocol: UDP}
            - {name: web, containerPort: 7778, hostPort: 7788}
            - {name: admin, containerPort: 7780}
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
          resources:
            requests: {cpu: "1", memory: 512Mi}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        - {name: tls, secret: {secretName: troupe-tls}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: marsh
spec:
  serviceName: marsh
  replicas: 2
  selector:
    matchLabels: {app: troupe, zone: marsh}
  template:
    metadata:
      labels: {app: troupe, zone: marsh}
    spec:
      enableServiceLinks: false
      # For --drain-timeout, and the last save.
      terminationGracePeriodSeconds: 45
      securityContext: {runAsNonRoot: true, fsGroup: 10001}
      containers:
        - name: server
          image: troupe
          imagePullPolicy: IfNotPresent
          envFrom:
            - configMapRef: {name: troupe-cluster}
          env:
            - {name: TROUPE_ZONE, value: Marsh}
            - {name: NODE_IP, valueFrom: {fieldRef: {fieldPath: status.hostIP}}}
            - {name: TROUPE_ADVERTISE, value: "$(NODE_IP):7797"}
            - {name: TROUPE_ADVERTISE_WS, value: "wss://$(NODE_IP):7798/ws"}
          ports:
            - {name: game, containerPort: 7777, hostPort: 7797, protocol: UDP}
            - {name: web, containerPort: 7778, hostPort: 7798}
            - {name: admin, containerPort: 7780}
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
          resources:
            requests: {cpu: "1", memory: 512Mi}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tls, mountPath: /tls, readOnly: true}
      volumes:
        - {name: tls, secret: {secretName: troupe-tls}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
