services:
  magesoul:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # Through published ports, visitors who come by IPv6 or by a proxy on this machine would all have the
    # address of Docker's gateway, and so share one limit and one ban.
    network_mode: host
    environment:
      # On a machine with IPv6 switched off, write 0.0.0.0 for [::].
      MAGESOUL_LISTEN: "[::]:4000"
      MAGESOUL_WEB: "[::]:4001"
      # A reverse proxy on this machine is believed about whom it speaks for.
      MAGESOUL_PROXY_WEB: "127.0.0.1,::1"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # A stop keeps trying a failing disk for twenty seconds.
    stop_grace_period: 40s

volumes:
  data:
