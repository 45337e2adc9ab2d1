"""The Flask app. `app.create_app` builds it; each module in `views/` is one blueprint."""
