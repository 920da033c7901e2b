# The one daemon with a store. It trains and evaluates, and exports models for the replicas.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: pith-models
spec:
  accessModes: [ReadWriteMany]
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: pith-trainer
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: pith-trainer}
  ports:
    - {name: grpc, port: 7484, appProtocol: grpc}
    - {name: https, port: 7480, appProtocol: https}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: pith-trainer
spec:
  serviceName: pith-trainer
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: pith-trainer}
  volumeClaimTemplates:
    - metadata:
        name: store
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 20Gi}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pith-trainer}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9484"}
    spec:
      automountServiceAccountToken: false
      # Or else the service "pith" would set PITH_ variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 7484
        runAsGroup: 7484
        fsGroup: 7484
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: pithd
          image: pith
          args:
            - --db=/var/lib/pith/pith.db
            - --listen=0.0.0.0:7484
            - --http=0.0.0.0:7480
            - --probe-listen=0.0.0.0:7485
            - --metrics-listen=0.0.0.0:9484
            - --public-metrics
            - --tls-cert=/etc/pith/tls/tls.crt
            - --tls-key=/etc/pith/tls/tls.key
            - --tokens=/etc/pith/tokens/tokens
            - --workers=2
          ports:
            - {name: grpc, containerPort: 7484}
            - {name: https, containerPort: 7480}
            - {name: metrics, containerPort: 9484}
          readinessProbe: {grpc: {port: 7485}, periodSeconds: 2}
          livenessProbe: {grpc: {port: 7485}, periodSeconds: 10, timeoutSeconds: 5}
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: store, mountPath: /var/lib/pith}
            - {name: scratch, mountPath: /tmp}
            - {name: models, mountPath: /models}
            - {name: tls, mountPath: /etc/pith/tls, readOnly: true}
            - {name: tokens, mountPath: /etc/pith/tokens, readOnly: true}
      volumes:
        - {name: scratch, emptyDir: {}}
        - {name: models, persistentVolumeClaim: {claimName: pith-models}}
        - {name: tls, secret: {secretName: pith-tls, defaultMode: 288}} # 0440
        - {name: tokens, secret: {secretName: pith-tokens, defaultMode: 288}}
