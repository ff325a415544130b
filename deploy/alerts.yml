# Every instance reports the same figures, so each rule takes one of them (max or min) and never their sum.
groups:
  - name: bayline
    rules:
      - alert: BaylineDown
        expr: max(up{job="bayline"}) == 0 or absent(up{job="bayline"})
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "No instance of the service gives metrics."
          description: "The service or its Redis is down, or the scrape's token was revoked. Check /healthz, then run `bayline doctor`."

      - alert: BaylineCriticalUnattended
        expr: max by (queue) (bayline_attention_items{kind="critical-unattended"}) > 0
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "A critical in {{ $labels.queue }} is waiting for someone to take it or to start it."
          description: "Run `bayline attention`. If everyone is busy, `bayline swap` sets routine work aside."

      - alert: BaylineCriticalBreached
        expr: max by (queue) (increase(bayline_sla_breaches_total{band="critical"}[15m])) > 0
        labels:
          severity: page
        annotations:
          summary: "A critical in {{ $labels.queue }} has passed its deadline."
          description: "Run `bayline list --only breached`."

      - alert: BaylineCriticalStuck
        expr: max by (queue) (bayline_stuck_orders) > 0
        for: 2m
        labels:
          severity: page
        annotations:
          summary: "Criticals in {{ $labels.queue }} keep failing."
          description: "Run `bayline list --only stuck`, and `bayline show` for the cause."

      - alert: BaylineOrdersParked
        expr: max by (queue, band) (bayline_orders{state="parked"}) > 0
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $value }} {{ $labels.band }} orders in {{ $labels.queue }} are parked."
          description: "Nothing takes them until someone runs `bayline resume`."

      - alert: BaylineUnserviceable
        expr: max by (queue) (bayline_unserviceable_orders) > 0
        for: 1h
        labels:
          severity: ticket
        annotations:
          summary: "Nobody on the roster of {{ $labels.queue }} can take {{ $value }} orders."
          description: "Run `bayline list --only unserviceable`, and correct their sites and skills, or the roster."

      - alert: BaylineRoutineWorkStarving
        expr: max by (queue, site) (bayline_site_oldest_wait_seconds{band!="critical"}) > 30 * 24 * 3600
        for: 1h
        labels:
          severity: ticket
        annotations:
          summary: "Routine work at {{ $labels.site }} has waited {{ $value | humanizeDuration }}."
          description: "If more urgent work fills every day, reserve a mechanic for the band that waits."

      - alert: BaylineLeasesRunningOut
        expr: sum by (queue) (max by (queue, band) (increase(bayline_leases_expired_total[15m]))) > 5
        labels:
          severity: ticket
        annotations:
          summary: "Claims in {{ $labels.queue }} keep running out."
          description: "A worker is crashing, or needs a longer lease or to renew it."

      - alert: BaylineSchedulerBehind
        expr: min by (queue) (bayline_scheduler_lag_seconds) > 60
        for: 5m
        labels:
          severity: ticket
        annotations:
          summary: "No scheduler is sweeping {{ $labels.queue }}."
          description: "Claims are still in order, but breaches go unannounced and retention has stopped. Start `bayline scheduler`."

      - alert: BaylineWebhookFailing
        expr: max by (queue, webhook) (bayline_webhook_deliveries{state=~"retrying|failed"}) > 0
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "Webhook {{ $labels.webhook }} has undelivered events."
          description: "Run `bayline webhook failures`, mend the receiver, and run `bayline webhook retry`."

      - alert: BaylineWebhookBehind
        expr: min by (queue, webhook) (bayline_webhook_deliveries{state="pending"}) > 0
        for: 15m
        labels:
          severity: ticket
        annotations:
          summary: "{{ $value }} events wait for their first delivery to webhook {{ $labels.webhook }}."
          description: "Run `bayline webhook list`, and look for the webhook's name in the service's log."
