variable "project" {
  type = string
}

variable "region" {
  description = "Holds the service, the database and the secrets."
  type        = string
  default     = "europe-west1"
}

variable "image" {
  description = "The image built from infra/Dockerfile, with its tag or digest."
  type        = string
}

variable "public_url" {
  description = "Your own domain, once it is mapped to the service. Default: Cloud Run's address."
  type        = string
  default     = null
}

variable "client_id" {
  description = "The web OAuth client."
  type        = string
}

variable "allowed_users" {
  description = "Domains and addresses that may sign in."
  type        = list(string)
}

variable "vertex" {
  description = "Use Gemini through Vertex AI. Without it Docmile works offline."
  type        = bool
  default     = false
}

variable "local_models" {
  description = "The image was built with LOCAL_MODELS=true, so give it the memory that they need."
  type        = bool
  default     = false
}

variable "vertex_location" {
  description = "Where Vertex AI runs the model: eu, us or global. Single regions do not serve it."
  type        = string
  default     = "eu"
}

variable "settings" {
  description = "Further settings that are not secret, such as DOCMILE_ADMINS."
  type        = map(string)
  default     = {}
}

variable "workers" {
  description = "Audit workers. They run, and are billed, all the time."
  type        = number
  default     = 1
}

variable "database_tier" {
  type    = string
  default = "db-custom-1-3840"
}

variable "secrets" {
  description = "Make all but client_secret with `openssl rand -hex 32`, and keep them."
  type = object({
    client_secret     = string
    secret_key        = string
    token_keys        = string
    database_password = string
  })
  sensitive = true
  ephemeral = true
}

variable "secrets_version" {
  description = "Raise it to have changed secrets stored and used, since the state cannot tell."
  type        = number
  default     = 1
}
