# Identical, disposable daemons with no store, which serve the models that the trainer exported.
apiVersion: v1
kind: Service
metadata:
  name: pith
spec:
  # Headless, so that a client of dns:///pith:7484 with round_robin calls every replica.
  clusterIP: None
  selector: {app.kubernetes.io/name: pith}
  ports:
    - {name: grpc, port: 7484, appProtocol: grpc}
    - {name: https, port: 7480, appProtocol: https}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: pith
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: pith}
  minReplicas: 2
  maxReplicas: 32
  metrics:
    - type: Resource
      resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pith
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: pith}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: pith
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: pith}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pith}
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
            - --models=/models
            # A client looks for new replicas only when a connection ends.
            - --max-connection-age=60
            - --linger=5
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
            - {name: models, mountPath: /models, readOnly: true}
            - {name: tls, mountPath: /etc/pith/tls, readOnly: true}
            - {name: tokens, mountPath: /etc/pith/tokens, readOnly: true}
      volumes:
        - {name: models, persistentVolumeClaim: {claimName: pith-models, readOnly: true}}
        - {name: tls, secret: {secretName: pith-tls, defaultMode: 288}} # 0440
        - {name: tokens, secret: {secretName: pith-tokens, defaultMode: 288}}
