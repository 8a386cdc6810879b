version: v2
lint:
  use:
    - STANDARD
    - COMMENT_MESSAGE
    - COMMENT_ENUM
    - COMMENT_FIELD
    - COMMENT_RPC
    - COMMENT_SERVICE
