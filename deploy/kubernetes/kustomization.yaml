# kubectl apply -k deploy/kubernetes, once the secrets pith-tls and pith-tokens exist.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - trainer.yaml
  - replicas.yaml
images:
  # Set newName to where you pushed the image of deploy/Dockerfile.
  - name: pith
    newName: registry.example.com/pith
    newTag: 0.1.0
