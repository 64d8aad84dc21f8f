# One service on Render, with its rooms on a disk. docs/hosting.md has the steps.

services:
  - type: web
    name: yourturn
    runtime: python
    # The free plan has no disk, and sleeps.
    plan: starter
    buildCommand: pip install --constraint constraints.txt .
    startCommand: yourturn
    healthCheckPath: /healthz
    disk:
      name: rooms
      mountPath: /var/data
      sizeGB: 1
    envVars:
      # Render asks for it. Left empty, anyone may make rooms.
      - key: YOURTURN_ROOM_PASSWORD
        sync: false
