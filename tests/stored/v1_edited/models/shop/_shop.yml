models:
  - name: shop_features
    description: One row per cutoff and customer at risk there.
    columns:
      - name: net_amount_sum
        description: Sum of the amount in the whole history.
      - name: net_amount_sum_recent
        description: Sum of the amount in the active window.
      - name: net_amount_mean
        description: Mean of the amount over all events.
      - name: net_amount_max
        description: Largest value of the amount.
      - name: action_its_odd_count
        description: Events whose action is it's {{ '{' }}{{ '{' }} odd }}.
      - name: action_its_odd_count_recent
        description: Events whose action is it's {{ '{' }}{{ '{' }} odd }}, in the active window.
      - name: action_order_count
        description: Events whose action is order.
      - name: action_order_count_recent
        description: Events whose action is order, in the active window.
      - name: action_view_count
        description: Events whose action is view.
      - name: action_view_count_recent
        description: Events whose action is view, in the active window.
      - name: action_variety
        description: Different values of action so far.
      - name: price_sum
        description: Sum of price in the whole history.
      - name: price_sum_recent
        description: Sum of price in the active window.
      - name: price_mean
        description: Mean of price over all events.
      - name: price_max
        description: Largest value of price.
      - name: units_sum
        description: Sum of units in the whole history.
      - name: units_sum_recent
        description: Sum of units in the active window.
      - name: units_mean
        description: Mean of units over all events.
      - name: units_max
        description: Largest value of units.
