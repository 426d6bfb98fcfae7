troupe_tests(WebSocket LINK Troupe::Client Troupe::Pages Troupe::Server INSIDE Transport)
