services:
  magesoul:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "4000:4000"
      - "4001:4001"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # A stop keeps trying a failing disk for twenty seconds.
    stop_grace_period: 40s

volumes:
  data:
