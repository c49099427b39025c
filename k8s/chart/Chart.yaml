apiVersion: v2
name: belay
description: A self-hosted control plane that lets AI agents operate running apps without being handed the keys.
type: application
# Both are the version in package.json.
version: 0.2.0
appVersion: 0.2.0
# The `-0` lets in versions such as 1.31.2-eks-7f9249a.
kubeVersion: '>=1.30.0-0'
